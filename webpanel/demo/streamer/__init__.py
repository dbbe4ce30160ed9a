"""Acts out the streamer. A snippet that starts "// webpanel streamer_PART 1" is played by the module PART here.

A part's module has `start(part)`. It may have `check(editor)`, which raises `CompileError` where its C# would not
compile, and `on_NAME(editor, *arguments)`, which answers a test's order "PART.NAME".
"""
