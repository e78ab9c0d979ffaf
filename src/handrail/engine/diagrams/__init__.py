"""Decision diagrams for fault trees."""
