// Wait for the writers' lock, and hold it until this transaction ends.
MERGE (lock:LexfieldLock {id: 'lexfield'})
SET lock.held = true
