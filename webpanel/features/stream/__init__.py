"""Starting and stopping the streamer."""
