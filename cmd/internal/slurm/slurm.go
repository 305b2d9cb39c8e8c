// Package slurm submits a job array, and a job that follows it, with sbatch.
package slurm

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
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

// Job is one that was submitted.
type Job struct {
	ID      string
	Cluster string // if the options name several, or one that is not the default
}

// Array submits a task for each number, which runs the command with that number as a last argument.
func (b Batch) Array(ctx context.Context, tasks []int, command []string) (Job, error) {
	options, throttle, err := b.split()
	if err != nil {
		return Job{}, err
	}
	return b.submit(ctx, line(command)+` "$SLURM_ARRAY_TASK_ID"`, "task-%A_%a.log", append(options, "--array="+prose.Ranges(tasks)+throttle))
}

// After submits a command that runs once a job has ended, well or not, so that it can say what is missing.
func (b Batch) After(ctx context.Context, job Job, command []string) (Job, error) {
	options, _, err := b.split()
	if err != nil {
		return Job{}, err
	}
	if job.Cluster != "" { // a job's number means nothing on another
		options = append(options, "--clusters="+job.Cluster)
	}
	return b.submit(ctx, line(command), "merge-%j.log", append(options, "--dependency=afterany:"+job.ID))
}

// unfit lists the options that would break the pair of jobs. Sbatch takes any unique start of a long option, and a
// short one after others that have no value.
var unfit = []struct{ pattern, reason string }{
	{`^(--arr|-[HOsv]*a)`, "the study's shards make the array; to run at most N at once, write --array=%N"},
	{`^(--qu|-[HOsv]*Q)`, "the merge needs the array's number, which --quiet hides; remove it"},
	{`^(--wait$|-[HOsv]*W)`, "the merge is a job of its own, which --wait would hold back; remove it, and watch with squeue"},
	{`^(--tes|--wr|--help|--usage|--vers|-[HOsv]*[hV]$)`, "that option would not run the study; remove it"},
}

// split takes the limit on tasks out of the options.
func (b Batch) split() (options []string, throttle string, err error) {
	for _, option := range b.Options {
		if limit, found := strings.CutPrefix(option, "--array=%"); found {
			throttle = "%" + limit
			continue
		}
		for _, u := range unfit {
			if regexp.MustCompile(u.pattern).MatchString(option) {
				return nil, "", fmt.Errorf("sbatch cannot be given %s, so nothing was submitted: %s", option, u.reason)
			}
		}
		options = append(options, option)
	}
	if _, waits := os.LookupEnv("SBATCH_WAIT"); waits {
		return nil, "", errors.New("SBATCH_WAIT would hold back the merge, so nothing was submitted; unset it")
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

// submitted matches what --parsable prints. A site's wrapper may print other lines.
var submitted = regexp.MustCompile(`(?m)^(\d+)(?:;(\S+))?\s*$`)

// submit puts its defaults before the options, as the last of an option wins.
func (b Batch) submit(ctx context.Context, line, log string, options []string) (Job, error) {
	if strings.Contains(b.Dir, `\`) {
		return Job{}, fmt.Errorf("%s has a backslash, which Slurm drops from a log's path; choose another folder", b.Dir)
	}
	defaults := []string{"--parsable", "--job-name=" + identifier.Word(b.Name), "--output=" + strings.ReplaceAll(b.Dir, "%", "%%") + "/" + log}
	cmd := exec.CommandContext(ctx, "sbatch", slices.Concat(defaults, options)...)
	var output, complaint strings.Builder
	cmd.Stdin = strings.NewReader("#!/bin/sh\n" + line + "\n")
	cmd.Stdout = &output
	cmd.Stderr = &complaint
	err := process.Run(cmd)
	printed := strings.TrimSpace(complaint.String() + output.String())
	switch job := submitted.FindStringSubmatch(output.String()); {
	case job != nil:
		return Job{job[1], job[2]}, nil
	case errors.Is(err, exec.ErrNotFound):
		return Job{}, errors.New("sbatch is not installed; run this on a cluster's login node, or leave out --slurm")
	case ctx.Err() != nil:
		return Job{}, fmt.Errorf("sbatch was stopped: %w", context.Cause(ctx))
	case err != nil:
		return Job{}, fmt.Errorf("sbatch submitted no job: %s", printed)
	}
	return Job{}, fmt.Errorf("sbatch succeeded but gave no job's number, so see with squeue what it did; it printed %q", printed)
}
