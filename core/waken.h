// Everything that firmware uses. To read the core, start with executor/executor.h.
#ifndef WK_WAKEN_H
#define WK_WAKEN_H

#include "executor/arms.h"
#include "executor/async.h"
#include "executor/ranking.h"
#include "supervisor/supervisor.h"
#include "sync/channel.h"
#include "sync/mutex.h"
#include "sync/pubsub.h"
#include "sync/semaphore.h"
#include "sync/signal.h"
#include "sync/watch.h"
#include "time/ticker.h"
#include "time/timer.h"

#endif
