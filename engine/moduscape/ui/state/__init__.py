"""What a tab has chosen, and all that follows from it. Nothing here imports Streamlit.

A control shows one field of the frozen `Choices` and proposes a new value, which `changes` makes
and the `Tab` takes only if it is valid. From it the tab derives a `Scene` and then a `Result`, each
cached by content. Jobs, sweeps, uploads and saved runs belong to the `Visitor`, whose tabs watch
them. When only `live` settings have changed, the method runs in the server itself, until a slow
stage calls `context.expect_long_work()` and so sends the run to a worker.
"""
