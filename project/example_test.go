package project_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"example.com/ashinami/design"
	"example.com/ashinami/project"
	"example.com/ashinami/report"
)

// A spec is designed, built, reported on and verified. The last step needs Icarus Verilog or Verilator.
func Example() {
	ctx := context.Background()
	dir, err := os.MkdirTemp("", "hexapod")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)

	spec, err := project.ParseSpec("hexapod.yaml", []byte("{legs: 6, gaits: [tripod, ripple]}"))
	if err != nil {
		log.Fatal(err)
	}
	designed, err := design.Design(ctx, spec.Spec, design.Options{})
	if err != nil {
		log.Fatal(err)
	}
	hardware, err := project.BuildController(designed.Network, spec.Robot, nil)
	if err != nil {
		log.Fatal(err)
	}
	page := report.Design(spec.Spec, designed)
	fmt.Println(page.Finding)
	if err := hardware.AddReport(page); err != nil {
		log.Fatal(err)
	}
	changes, err := hardware.Write(ctx, project.Destination{Dir: dir})
	if err != nil {
		log.Fatal(err)
	}
	for _, path := range changes.Written {
		fmt.Println(filepath.Base(path))
	}

	folder, err := project.Open(ctx, dir, nil)
	if err != nil {
		log.Fatal(err)
	}
	defer folder.Close()
	verdicts, err := folder.Verify(ctx, project.VerifyOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(verdicts[0].Core.Name, "matches its model:", verdicts[0].Passed)
	// Output:
	// A network of 6 neurons generates 2 gaits, and is proven to resume from any state within 2 steps.
	// hexapod.h
	// hexapod.ino
	// hexapod.v
	// hexapod_tb.v
	// network.json
	// report.html
	// hexapod matches its model: true
}
