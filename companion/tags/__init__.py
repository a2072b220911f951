"""RFID tags: what each stands for, and enrolling them."""
