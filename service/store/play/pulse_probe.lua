#!lua
-- Does nothing. Redis refuses it wherever it would refuse a commit to the slot of its keys.
return 1
