"""What `import metahub` offers and the commands call. Nothing here prints, or ends the process."""
