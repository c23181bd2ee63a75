"""Reading and writing the evidence ledger. Every writer calls `lock_ledger` first."""
