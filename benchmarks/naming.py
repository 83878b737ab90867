"""Whether the names of clusters describe the Complex Portal complexes that those clusters match.

Each cluster that overlaps a complex by 0.25 or more is paired with its closest one. The verdicts in
naming_verdicts.tsv are model-labelled, by this rubric, which was fixed before any name was seen.
They are of the words alone: genes that a name adds in brackets earn nothing.

right  The name, or one of two that are joined, is that of the complex, of a family of which it is a
       variant, of an assembly of which it is a recognised part, or of a recognised part of it. Or
       it is the specific activity, process or pathway that the complex is chiefly known for.
vague  It is true of the complex, but as true of many unrelated ones, or it is a side role.
wrong  It names another complex, or a process that this one is not known for, and so would mislead.

A name of genes alone is neither right nor wrong. A second share counts it as right if all its genes
are subunits of the complex. Naming was developed on one half of the accessions.
"""
