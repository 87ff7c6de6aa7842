"""Opening, joining and hosting tables, invitations, rematches, and the lists of tables."""
