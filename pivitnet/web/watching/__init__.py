"""Following the party with no seat: for projectors, and for phones that wait for one."""
