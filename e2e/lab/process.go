package lab

import (
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// process is a server that the lab started.
type process struct {
	cmd    *exec.Cmd
	exited chan struct{}
}

// launch starts a server with nothing of the user's environment, so that it cannot find another cluster.
func (l *Lab) launch(program string, args ...string) (*process, error) {
	log, err := os.OpenFile(l.logFile(program), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	if err != nil {
		return nil, err
	}
	defer log.Close()
	p := &process{exec.Command(program, args...), make(chan struct{})}
	p.cmd.Env = []string{"HOME=" + l.dir, "TMPDIR=" + l.dir, "KUBECONFIG=" + l.Kubeconfig, "RUNTIME_NAMESPACE=" + fluxNamespace, "GOGC=400"}
	if slices.Contains(fluxControllers(), program) {
		p.cmd.Env = slices.Concat(p.cmd.Env, l.trustEnv(), l.fenceEnv())
	}
	p.cmd.Dir, p.cmd.Stdout, p.cmd.Stderr, p.cmd.SysProcAttr = l.dir, log, log, dieWithParent()
	if err := p.cmd.Start(); err != nil {
		return nil, err
	}
	go func() {
		_ = p.cmd.Wait() // The log says why.
		close(p.exited)
	}()
	return p, nil
}

func (p *process) stop() {
	_ = p.cmd.Process.Kill() // It may have ended already.
	<-p.exited
}

func (p *process) running() bool {
	select {
	case <-p.exited:
		return false
	default:
		return true
	}
}

// serve runs a server until the test ends.
func (l *Lab) serve(program string, args ...string) *process {
	l.t.Helper()
	p, err := l.launch(program, args...)
	l.must(err)
	l.t.Cleanup(func() {
		if !p.running() {
			l.t.Errorf("%s ended early:\n%s", program, l.logTail(program))
		}
		p.stop()
	})
	return p
}

func (l *Lab) logFile(program string) string { return filepath.Join(l.dir, program+".log") }

func (l *Lab) logTail(program string) string {
	const mostLines = 25
	log, err := os.ReadFile(l.logFile(program))
	if err != nil {
		return err.Error()
	}
	lines := strings.Split(string(log), "\n")
	return strings.Join(lines[max(0, len(lines)-mostLines):], "\n")
}

// freeAddress stays below the ports that the system hands out, one of which any connection could take before the server starts.
// It holds the UDP port of the same number until the test ends, so that no number is drawn twice.
func (l *Lab) freeAddress() string {
	l.t.Helper()
	var address string
	l.Eventually(func() error {
		address = net.JoinHostPort("127.0.0.1", strconv.Itoa(10000+rand.IntN(22000)))
		claim, err := net.ListenPacket("udp", address)
		if err != nil {
			return err
		}
		l.t.Cleanup(func() { l.must(claim.Close()) })
		listener, err := net.Listen("tcp", address)
		if err != nil {
			return err
		}
		return listener.Close()
	})
	return address
}
