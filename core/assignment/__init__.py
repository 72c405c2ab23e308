"""The methods that assign themes to reviews, behind one small protocol."""
