package cli

import (
	"io"
	"math"
	"sync/atomic"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
)

// progressBar appears on a terminal once its work has lasted half a second, and leaves no trace.
type progressBar struct {
	share           atomic.Uint64 // the bits of a float
	stopping, ended chan struct{}
}

func startProgress(out io.Writer, label string) *progressBar {
	p := &progressBar{stopping: make(chan struct{}), ended: make(chan struct{})}
	go p.show(out, label, time.Now())
	return p
}

// set says what share of the work is done.
func (p *progressBar) set(share float64) { p.share.Store(math.Float64bits(share)) }

func (p *progressBar) stop() {
	close(p.stopping)
	<-p.ended
}

func (p *progressBar) show(out io.Writer, label string, start time.Time) {
	defer close(p.ended)
	const steps = 1_000_000
	var bar *mpb.Bar
	for ticks := time.Tick(500 * time.Millisecond); ; {
		select {
		case <-p.stopping:
			return
		case <-ticks:
		}
		if bar == nil {
			container := mpb.New(mpb.WithOutput(out), mpb.WithWidth(40))
			timing := func(s decor.Statistics) string {
				elapsed := time.Since(start)
				if s.Current == 0 {
					return elapsed.Round(time.Second).String() + " so far"
				}
				return (elapsed * time.Duration(100*(steps-s.Current)/s.Current) / 100).Round(time.Second).String() + " left"
			}
			bar = container.AddBar(steps, mpb.PrependDecorators(decor.Name(label)), mpb.AppendDecorators(decor.Any(timing)))
			defer container.Wait()
			defer bar.Abort(true)
		}
		bar.SetCurrent(min(int64(math.Float64frombits(p.share.Load())*steps), steps-1))
	}
}
