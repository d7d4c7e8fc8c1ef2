"""This app holds the tracks, actions, panels and charts of GMT's Typhoon!."""
