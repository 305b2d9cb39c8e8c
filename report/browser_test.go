package report

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	protocol "github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"example.com/ashinami/internal/tooltest"
)

// browser has a report open.
type browser struct {
	t   *testing.T
	ctx context.Context
}

// stillness is the setting of a reader who prefers reduced motion.
var stillness = chromedp.Flag("force-prefers-reduced-motion", true)

// open shows a report in headless chromium. The test fails if the page asks for another file, throws or logs.
func open(t *testing.T, r *Report, settings ...chromedp.ExecAllocatorOption) *browser {
	tooltest.Need(t, "chromium")
	path := filepath.Join(t.TempDir(), "report.html")
	if err := os.WriteFile(path, must(r.HTML()), 0o644); err != nil {
		t.Fatal(err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath("chromium"), chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true))
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(options, settings...)...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)

	var faults sync.Map
	listen := func(event any) {
		switch e := event.(type) {
		case *protocol.EventRequestWillBeSent:
			if e.Request.URL != "file://"+path && e.Request.URL != "data:," {
				faults.Store(e.Request.URL, nil)
			}
		case *runtime.EventExceptionThrown, *runtime.EventConsoleAPICalled, *log.EventEntryAdded:
			faults.Store(fmt.Sprintf("%+v", e), nil)
		}
	}
	t.Cleanup(func() {
		for fault := range faults.Range {
			t.Error(fault)
		}
	})
	b := &browser{t, ctx}
	b.do()
	if err := chromedp.Listen(ctx, listen); err != nil {
		t.Fatal(err)
	}
	b.do(chromedp.Navigate("file://" + path))
	return b
}

func (b *browser) do(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, actions...); err != nil {
		b.t.Fatal(err)
	}
}

// evaluate returns the value of a script, which is formatted as by fmt.Sprintf.
func evaluate[T any](b *browser, format string, args ...any) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](fmt.Sprintf(format, args...)))
	if err != nil {
		b.t.Fatal(err)
	}
	return value
}

func (b *browser) count(selector string) int {
	return evaluate[int](b, `document.querySelectorAll(%q).length`, selector)
}

// texts joins those of some elements with spaces.
func (b *browser) texts(selector string) string {
	return evaluate[string](b, `[...document.querySelectorAll(%q)].map(e => e.textContent).join(" ")`, selector)
}

func (b *browser) checkNamesAreText(r *Report) {
	b.t.Helper()
	if injected, heading := b.count("b"), b.texts("h1"); injected > 0 || heading != r.Title {
		b.t.Errorf("markup made %d elements, and the heading %q", injected, heading)
	}
}
