"""The pages for people. They are rendered here, and every state is a URL."""
