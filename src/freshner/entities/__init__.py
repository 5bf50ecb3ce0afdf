"""An entity is the spellings that stand for one person, place or body. No knowledge base is used.

`merging` joins the spellings that are the same name wherever they stand. `short_forms` says which
names could be short for which, `linking` decides that within each document, and `prevailing` for
the documents that do not say. A wrong merge is worse than a missed one, so each rule that finds
two candidates takes neither.
"""
