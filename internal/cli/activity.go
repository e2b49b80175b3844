package cli

import (
	"fmt"
	"sync"
	"time"

	"gitlab.com/agent2flux/agent2flux/internal/base/words"
	"gitlab.com/agent2flux/agent2flux/internal/report"
)

// activity shows on a terminal what a command is doing, once it has taken more than a second.
type activity struct {
	system System
	line   statusLine

	mu             sync.Mutex
	stage          string
	started        time.Time
	timer          *time.Timer
	shown, stopped bool
}

func (a *activity) start(stage string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.line, a.stage, a.started = a.system.newStatusLine(), stage, time.Now()
	a.timer = time.AfterFunc(time.Second, a.tick)
}

func (a *activity) tick() {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !a.stopped {
		a.shown = true
		a.line.show(fmt.Sprintf("%s (%.0f s)", words.Plain(a.stage), time.Since(a.started).Seconds()))
		a.timer.Reset(time.Second / 4)
	}
}

func (a *activity) setStage(stage string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.stage = stage
}

// step tells of something that is being done outside the process. It stays on the screen, and in logs.
func (a *activity) step(message string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.erase()
	a.stage = "working"
	fmt.Fprintln(a.system.Stderr, report.Progress(message, a.system.style(a.system.Stderr, "never")))
}

// stop makes way for the result.
func (a *activity) stop() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.erase()
	a.stopped = true
}

func (a *activity) erase() {
	if a.shown {
		a.line.clear()
	}
	a.shown = false
}
