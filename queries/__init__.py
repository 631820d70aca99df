"""The saved queries, one .rq file each."""
