"""How everything looks. Each card is a pure function of what its viewer may see."""
