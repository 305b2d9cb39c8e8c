// Package parallel shares numbered jobs among the processor's cores.
package parallel

import (
	"context"
	"iter"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Share runs a worker on each core. Together the workers' sequences yield each job from 0 to jobs-1 once, in runs of
// up to stride. They end early if the context is done or a worker fails, and Share then returns the first error.
// Progress may be nil.
func Share(
	ctx context.Context,
	jobs, stride uint64,
	progress func(share float64),
	worker func(jobs iter.Seq[uint64]) error,
) error {
	group, running := errgroup.WithContext(ctx)
	var taken atomic.Uint64
	take := func(yield func(uint64) bool) {
		for running.Err() == nil {
			first := taken.Add(stride) - stride
			if first >= jobs {
				return
			}
			if progress != nil {
				progress(float64(first) / float64(jobs))
			}
			for job := first; job < min(first+stride, jobs); job++ {
				if !yield(job) {
					return
				}
			}
		}
	}
	for range min(uint64(runtime.GOMAXPROCS(0)), (jobs+stride-1)/stride) {
		group.Go(func() error { return worker(take) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}

// Each runs a function on each job from 0 to jobs-1, as Share does.
func Each(ctx context.Context, jobs int, progress func(share float64), work func(job int) error) error {
	return Share(ctx, uint64(jobs), 1, progress, func(taken iter.Seq[uint64]) error {
		for job := range taken {
			if err := work(int(job)); err != nil {
				return err
			}
		}
		return nil
	})
}
