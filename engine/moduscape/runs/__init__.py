"""Runs as values, their files and store, the stage cache, and jobs.

Every call to the store names an owner. Equal work is shared by digest, but it is done without the
file's name, labels or values, and each visitor gets a run of their own.

A run stores its choice of annotations with the `Words` that it came to. `Findings` takes those in
place of computing them, so whatever changes the choice must drop them first (`with_words`).
"""
