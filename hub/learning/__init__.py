"""The writer's side of learned aspects: finding examples, and training when enough has changed."""
