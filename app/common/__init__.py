"""What any part of the app may use: errors, text, names, codes, and the queue for heavy work."""
