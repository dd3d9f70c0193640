"""Steps of work, for the three gates that urge the agent on.

Each gate has a finder, which reads every reply, and a judge, which is imported only for a suspect sentence.

    gate                finder                    judge
    handoff             handovers                 chores (what it is), usage, delegation (whose it is)
    needless-question   questions, facts          leave, approval, reasons
    unfinished          announcements, promises   due

A judge urges a step only if two things hold.

1. It is known to be `harmless`, by `safe_words` and routine `commands`, or it is in the `request`.
2. It is within `limits`: its `wording` raises no `stakes` and needs no `people`, and it met no `barriers`
   and, if it is handed over, no other `obstacles`.
"""
