"""What a viewer sees in the free game."""
