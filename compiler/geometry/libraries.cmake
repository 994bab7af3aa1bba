# Libraries for polygon union, offset and triangulation.
