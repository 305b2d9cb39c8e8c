// Package project takes a user's files to a folder of results, and a folder to a bitstream:
//
//	LoadSpec, LoadExperiment or Read     a gait spec, an experiment or a network
//	BuildController or BuildLearner      its Verilog, C and top level, as a Result
//	Result.Write                         a folder
//	Open, Folder.Verify, and Synthesize  simulation, cost and bitstream
//
// Analyses, fits and studies are written to folders in the same way. A folder holds one result at a time. Writing one
// never changes a file that ashinami did not write, or that was edited since.
package project

import "example.com/ashinami/verilog"

// RobotFile is the robot in a folder, which is named after its controller.
func RobotFile(controller *verilog.Core) string { return controller.Name + robotSuffix }

const robotSuffix = "_robot.yaml"

// The models and the board in a folder.
const (
	NetworkFile    = "network.json"
	ExperimentFile = "experiment.yaml"
	FittedFile     = "fitted.yaml"
	BoardFile      = "board.yaml"
)
