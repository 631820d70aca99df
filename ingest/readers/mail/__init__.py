"""Mail: messages, their quotes and signatures, and their attachments."""
