"""Result files, tables, the leaderboard and its page. Nothing here imports torch."""
