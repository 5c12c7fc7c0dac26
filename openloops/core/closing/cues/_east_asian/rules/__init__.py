"""The rules that each of the three languages puts into words. They are named as in English."""
