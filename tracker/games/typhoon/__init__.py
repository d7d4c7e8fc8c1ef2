"""GMT's Typhoon!: its tracks, actions, panels and charts."""
