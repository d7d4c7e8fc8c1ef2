"""The parts of the screen that draw on several subjects. A panel of one subject stands beside its actions."""
