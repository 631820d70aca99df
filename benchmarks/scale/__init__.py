"""metahub at scale, side by side with `oxigraph serve` and Virtuoso."""
