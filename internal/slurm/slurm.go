// Package slurm submits a job array, and a job that follows it, with sbatch.
package slurm

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"example.com/ashinami/internal/identifier"
	"example.com/ashinami/internal/process"
	"example.com/ashinami/internal/prose"
	"example.com/ashinami/internal/shell"
)

// Batch is jobs that share a name, an absolute folder for their logs, and the user's options.
type Batch struct {
	Name, Dir string
	// Options go to sbatch as they are. Of --array, only a limit on tasks at once is allowed: --array=%10.
	Options []string
}

// Array submits a task for each number, which runs the command with that number as a last argument. It returns the
// job's number.
func (b Batch) Array(ctx context.Context, tasks []int, command []string) (string, error) {
	options, throttle, err := b.split()
	if err != nil {
		return "", err
	}
	return b.submit(ctx, line(command)+` "$SLURM_ARRAY_TASK_ID"`, "task-%A_%a.log", append(options, "--array="+prose.Ranges(tasks)+throttle))
}

// After submits a command that runs once a job has ended, well or not, so that it can say what is missing.
func (b Batch) After(ctx context.Context, job string, command []string) (string, error) {
	options, _, err := b.split()
	if err != nil {
		return "", err
	}
	return b.submit(ctx, line(command), "merge-%j.log", append(options, "--dependency=afterany:"+job))
}

// split takes the limit on tasks out of the options.
func (b Batch) split() (options []string, throttle string, err error) {
	for _, option := range b.Options {
		if limit, found := strings.CutPrefix(option, "--array=%"); found {
			throttle = "%" + limit
		} else if strings.HasPrefix(option, "--array") || strings.HasPrefix(option, "-a") {
			return nil, "", errors.New("the study's shards make the array; to run at most N at once, write --array=%N")
		} else {
			options = append(options, option)
		}
	}
	return options, throttle, nil
}

func line(command []string) string {
	text := "exec"
	for _, word := range command {
		text += " " + shell.Word(word)
	}
	return text
}

// submit puts its defaults before the options, as the last of an option wins.
func (b Batch) submit(ctx context.Context, line, log string, options []string) (string, error) {
	if strings.Contains(b.Dir, `\`) {
		return "", fmt.Errorf("%s has a backslash, which Slurm drops from a log's path; choose another folder", b.Dir)
	}
	defaults := []string{"--parsable", "--job-name=" + identifier.Word(b.Name), "--output=" + strings.ReplaceAll(b.Dir, "%", "%%") + "/" + log}
	cmd := exec.CommandContext(ctx, "sbatch", slices.Concat(defaults, options)...)
	var output, complaint strings.Builder
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader("#!/bin/sh\n"+line+"\n"), &output, &complaint
	err := process.Run(cmd)
	job, _, _ := strings.Cut(strings.TrimSpace(output.String()), ";") // a cluster's name may follow
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", errors.New("sbatch is not installed; run this on a cluster's login node, or leave out --slurm")
	case ctx.Err() != nil:
		return "", fmt.Errorf("sbatch was stopped: %w", context.Cause(ctx))
	case err != nil || job == "" || strings.Trim(job, "0123456789") != "":
		return "", fmt.Errorf("sbatch submitted no job: %s", strings.TrimSpace(complaint.String()+output.String()))
	}
	return job, nil
}
