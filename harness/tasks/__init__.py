"""Task files to Items. Nothing here imports torch."""
