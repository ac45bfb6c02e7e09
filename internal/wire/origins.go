package wire

// MostShownOrigins is how many origins the page is sent. Reading a million would freeze it.
const MostShownOrigins = 5000
