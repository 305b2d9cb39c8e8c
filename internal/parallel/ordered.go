package parallel

import (
	"context"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// Ordered runs jobs on all cores, and consumes what they emit in the order of the jobs. A job that is ahead of its
// turn waits once it has emitted a few results, so memory is bounded. It stops at the first error in that
// order, so the error does not depend on the cores either.
func Ordered[T any](ctx context.Context, jobs int, produce func(ctx context.Context, job int, emit func(T) error) error, consume func(T) error) error {
	const backlog = 64
	cores := runtime.GOMAXPROCS(0)
	group, ctx := errgroup.WithContext(ctx)
	type turn struct {
		results chan T
		err     error // set before results is closed
	}
	turns := make(chan *turn, 2*cores)
	group.SetLimit(cores + 1)
	group.Go(func() error {
		for t := range turns {
			for result := range t.results {
				if err := consume(result); err != nil {
					return err
				}
			}
			if t.err != nil {
				return t.err
			}
		}
		return nil
	})
	var stopped error
	for job := range jobs {
		t := &turn{results: make(chan T, backlog)}
		if stopped = send(ctx, turns, t); stopped != nil {
			break
		}
		group.Go(func() error {
			t.err = produce(ctx, job, func(result T) error { return send(ctx, t.results, result) })
			close(t.results)
			return nil
		})
	}
	close(turns)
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
