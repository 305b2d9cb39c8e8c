package parallel

import (
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// Ordered runs jobs on all cores, and consumes what they emit in the order of the jobs. A job that is ahead of its
// turn waits once it has emitted a few results, so memory is bounded. It stops at the first error in that
// order, so the error does not depend on the cores either.
func Ordered[T any](
	ctx context.Context,
	jobs int,
	produce func(ctx context.Context, job int, emit func(T) error) error,
	consume func(T) error,
) error {
	const backlog = 64 // results that a job may be ahead by: more would keep the cores busier, and hold more memory
	cores := runtime.GOMAXPROCS(0)
	group, ctx := errgroup.WithContext(ctx)
	type output struct {
		results chan T
		err     error // set before results is closed
	}
	outputs := make(chan *output, 2*cores) // in order; the slack lets a core start a job before its last is consumed
	group.SetLimit(cores + 1)              // the producers and the consumer
	group.Go(func() error {
		for out := range outputs {
			for result := range out.results {
				if err := consume(result); err != nil {
					return err
				}
			}
			if out.err != nil {
				return out.err
			}
		}
		return nil
	})
	var stopped error
	for job := range jobs {
		out := &output{results: make(chan T, backlog)}
		stopped = send(ctx, outputs, out)
		if stopped != nil {
			break
		}
		group.Go(func() error {
			out.err = produce(ctx, job, func(result T) error { return send(ctx, out.results, result) })
			close(out.results)
			return nil
		})
	}
	close(outputs)
	if err := group.Wait(); err != nil {
		return err
	}
	return stopped
}

func send[T any](ctx context.Context, to chan<- T, value T) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case to <- value:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
