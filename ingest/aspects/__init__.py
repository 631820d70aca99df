"""How others see a page, learnt from link collections."""
