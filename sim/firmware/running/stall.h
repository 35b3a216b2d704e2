// In virtual time, C takes no time, so a loop that never waits or works would stop the clock for
// good. A timer on the thread's own CPU time notices that, and ends the run with a livelock.
#ifndef WK_STALL_H
#define WK_STALL_H

// Called whenever a thread starts to run firmware, or goes on with it.
void wk_stall_watch(void);

// Ends the run here if the timer has found it stalled somewhere that was not safe to leave.
void wk_stall_check(void);

#endif
