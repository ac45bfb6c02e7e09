package wire

// MostShownOrigins is how many origins the page is sent, and how many reasons and
// stretches. It reads them on the thread that takes typing.
const MostShownOrigins = 1000
