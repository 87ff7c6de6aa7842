"""An executor that works out once, for each selection, what the stock one works out every time.

It subclasses the stock executor and hands it any value that is out of the ordinary, so errors are
the stock one's own. SOBREMESA_PLANNED_EXECUTION=off turns it off.
"""
