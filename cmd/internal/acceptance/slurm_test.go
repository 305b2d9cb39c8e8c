//go:build linux

package acceptance

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/ashinami/internal/tooltest"
)

const slurmConf = `ClusterName=test
SlurmctldHost=%[1]s(127.0.0.1)
SlurmctldPort=%[2]d
SlurmdPort=%[3]d
SlurmUser=%[4]s
SlurmdUser=%[4]s
AuthType=auth/none
CredType=cred/none
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
ReturnToService=2
MailProg=/bin/true
StateSaveLocation=%[5]s
SlurmdSpoolDir=%[5]s
SlurmctldPidFile=%[5]s/slurmctld.pid
SlurmdPidFile=%[5]s/slurmd.pid
NodeName=%[1]s NodeAddr=127.0.0.1 CPUs=4
PartitionName=main Nodes=ALL Default=YES
PartitionName=other Nodes=ALL
`

// startSlurm runs a cluster of one node on loopback, until the test ends.
func startSlurm(t *testing.T) {
	if os.Getenv("ASHINAMI_SLURM") == "" {
		t.Skip("it starts daemons; run scripts/test --slurm")
	}
	tooltest.Need(t, "slurmctld", "slurmd", "sbatch")
	freePort := func() int {
		listener := must(net.Listen("tcp", "127.0.0.1:0"))
		defer listener.Close()
		return listener.Addr().(*net.TCPAddr).Port
	}
	host, _, _ := strings.Cut(must(os.Hostname()), ".")
	dir := t.TempDir()
	conf := filepath.Join(dir, "slurm.conf")
	writeFile(t, conf, fmt.Sprintf(slurmConf, host, freePort(), freePort(), must(user.Current()).Username, dir))
	t.Setenv("SLURM_CONF", conf)
	for _, daemon := range []string{"slurmctld", "slurmd"} {
		var log strings.Builder
		cmd := exec.Command(daemon, "-D")
		cmd.Stdout = &log
		cmd.Stderr = &log
		cmd.WaitDelay = time.Second
		cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() {
			cmd.Process.Kill()
			cmd.Wait()
			if t.Failed() {
				t.Log(log.String())
			}
		})
	}
	await(t, "the node to be idle", func() bool {
		state, _ := exec.Command("sinfo", "--noheader", "--format=%t").Output()
		return string(state) == "idle\n"
	})
}

func TestSlurmGivesTheSameBytes(t *testing.T) {
	startSlurm(t)
	root := t.TempDir()
	study := filepath.Join(root, "study.yaml")
	local := filepath.Join(root, "local")
	text := "name: it's $(touch pwned)\nshards: 4\ncensus: {family: permutation, neurons: 6, list: true}\n"
	writeFile(t, study, text)
	output(t, "ashinami", "sweep", study, "-o", local, "--figures", "svg")
	submit := func(dir string, options ...string) (printed string, jobs []string) {
		printed = output(t, "ashinami", append([]string{"sweep", study, "-o", dir, "--figures", "svg", "--slurm", "--"}, options...)...)
		return printed, regexp.MustCompile(`(?s)array (\d+).*Job (\d+)`).FindStringSubmatch(printed)[1:]
	}
	finish := func() {
		await(t, "the queue to empty", func() bool { return output(t, "squeue", "--noheader") == "" })
	}

	whole := filepath.Join(root, `a 'b' "c" $(touch pwned) %j 歩`)
	submit(whole, "--array=%3")
	finish()
	sameResults(t, local, whole)

	cancelled := filepath.Join(root, "cancelled")
	_, jobs := submit(cancelled, "--hold", "--partition", "other")
	if got := output(t, "squeue", "--noheader", "--format=%P"); got != "other\nother\n" {
		t.Errorf("the jobs are in partitions %q", got)
	}
	writeFile(t, study, "edited while the jobs wait")
	output(t, "scancel", jobs[0]+"_2")
	output(t, "scontrol", "release", strings.Join(jobs, ","))
	finish()
	log := must(os.ReadFile(filepath.Join(cancelled, "shards", "merge-"+jobs[1]+".log")))
	if _, err := os.Stat(filepath.Join(cancelled, "summary.txt")); err == nil || !strings.Contains(string(log), "shard 2 is missing") {
		t.Fatalf("the merge went ahead, and said: %s", log)
	}
	writeFile(t, study, text)
	if printed, _ := submit(cancelled); !strings.Contains(printed, "Submitted 1 shard ") {
		t.Errorf("resubmitting printed: %s", printed)
	}
	finish()
	sameResults(t, local, cancelled)

	refusal, _ := exec.Command("ashinami", "sweep", study, "-o", filepath.Join(root, "refused"), "--slurm", "--", "-p", "none").CombinedOutput()
	if !strings.Contains(string(refusal), "invalid partition") {
		t.Errorf("a bad option gives: %s", refusal)
	}
}
