"""What a teacher can set a class, and what the pupils' play then shows."""
