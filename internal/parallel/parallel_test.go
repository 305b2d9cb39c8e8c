package parallel

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"sync/atomic"
	"testing"
)

func TestShareYieldsEachJobOnce(t *testing.T) {
	var visits [1000]atomic.Int32
	err := Share(t.Context(), uint64(len(visits)), 7, nil, func(jobs iter.Seq[uint64]) error {
		for job := range jobs {
			visits[job].Add(1)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	for job := range visits {
		if count := visits[job].Load(); count != 1 {
			t.Fatalf("job %d ran %d times", job, count)
		}
	}
}

func TestEachReturnsAFailureOrCancellation(t *testing.T) {
	failure := errors.New("failure")
	fail := func(int) error { return failure }
	if err := Each(t.Context(), 10, nil, fail); err != failure {
		t.Errorf("got %v, want the job's error", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Each(ctx, 10, nil, fail); err != context.Canceled {
		t.Errorf("got %v, want no job to run", err)
	}
}

func TestOrderedStopsAtTheFirstErrorInOrder(t *testing.T) {
	const perJob, firstFailing = 200, 5
	produce := func(_ context.Context, job int, emit func(int) error) error {
		if job >= firstFailing {
			return fmt.Errorf("job %d", job)
		}
		for i := range perJob {
			if err := emit(job*perJob + i); err != nil {
				return err
			}
		}
		return nil
	}
	consumed := 0
	err := Ordered(t.Context(), 20, produce, func(result int) error {
		if result != consumed {
			return fmt.Errorf("result %d came in place of %d", result, consumed)
		}
		consumed++
		return nil
	})
	if fmt.Sprint(err) != "job 5" || consumed != firstFailing*perJob {
		t.Errorf("got %v after %d results", err, consumed)
	}
}
