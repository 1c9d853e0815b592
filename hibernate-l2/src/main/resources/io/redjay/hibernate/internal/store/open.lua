-- Only reads a bucket.
return text
