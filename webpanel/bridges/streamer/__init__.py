"""The streamer: our own C#, which lives in the Editor's memory and talks to the panel on a connection of its own."""
