"""Learning people's keywords from the documents that have them, to give them to others.

A document is compared with the examples that are most like it, and searched for the keywords'
names. One logistic regression, the same for all keywords, weighs those signs.
"""
