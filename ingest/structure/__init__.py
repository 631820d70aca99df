"""What a document's surface tells: title, creators, date and outline."""
