-- Result: {term, now}, or nil on a replica
return term and {term, now}
