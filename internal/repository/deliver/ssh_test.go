package deliver_test

import (
	"crypto/ed25519"
	"encoding/pem"
	"fmt"
	"io"
	"net"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	sshd "github.com/gliderlabs/ssh"
	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/agent"
	"golang.org/x/crypto/ssh/knownhosts"

	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

func newKey(t *testing.T) (ed25519.PrivateKey, ssh.Signer) {
	t.Helper()
	_, key, err := ed25519.GenerateKey(nil)
	must(t, err)
	signer, err := ssh.NewSignerFromKey(key)
	must(t, err)
	return key, signer
}

// overSSH takes the token away, and makes origin a known SSH server that lets the returned key in.
func (f *fixture) overSSH() (key ed25519.PrivateKey, address string) {
	key, user := newKey(f.T)
	_, host := newKey(f.T)
	server := &sshd.Server{
		HostSigners: []sshd.Signer{host},
		PublicKeyHandler: func(ctx sshd.Context, offered sshd.PublicKey) bool {
			return ctx.User() == "git" && sshd.KeysEqual(offered, user.PublicKey())
		},
		Handler: func(session sshd.Session) {
			git := exec.Command("git", strings.TrimPrefix(session.Command()[0], "git-"), f.project.Dir)
			git.Env, git.Stdout, git.Stderr = gitlabtest.GitEnv(), session, session.Stderr()
			input, _ := git.StdinPipe()
			go func() {
				defer input.Close()
				_, _ = io.Copy(input, session)
			}()
			if git.Run() != nil {
				_ = session.Exit(1)
			}
		},
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(f.T, err)
	go func() { _ = server.Serve(listener) }()
	f.Cleanup(func() { _ = server.Close() })

	address = listener.Addr().String()
	delete(f.env, "GITLAB_TOKEN")
	f.git("remote", "set-url", "origin", "ssh://git@"+address+"/"+projectPath+".git")
	write(f.T, f.env["HOME"], ".ssh/known_hosts", knownhosts.Line([]string{address}, host.PublicKey())+"\n")
	return key, address
}

func (f *fixture) saveKey(name string, key ed25519.PrivateKey) {
	block, err := ssh.MarshalPrivateKey(key, "")
	must(f.T, err)
	write(f.T, f.env["HOME"], ".ssh/"+name, string(pem.EncodeToMemory(block)))
}

func TestSSHWithoutAToken(t *testing.T) {
	for name, arrange := range map[string]func(f *fixture, key ed25519.PrivateKey, address string){
		"default key file": func(f *fixture, key ed25519.PrivateKey, _ string) { f.saveKey("id_ed25519", key) },
		"URL": func(f *fixture, key ed25519.PrivateKey, _ string) {
			f.saveKey("id_ed25519", key)
			f.repo = f.git("remote", "get-url", "origin")
		},
		"ssh config": func(f *fixture, key ed25519.PrivateKey, address string) {
			f.saveKey("work", key)
			host, port, _ := strings.Cut(address, ":")
			write(f.T, f.env["HOME"], ".ssh/config", fmt.Sprintf("Match host other.invalid\n Port 1\nHost work.invalid\n HostName %s\n Port %s\n IdentityFile ~/.ssh/work\n", host, port))
			f.git("remote", "set-url", "origin", "git@work.invalid:"+projectPath+".git")
		},
		"agent": func(f *fixture, key ed25519.PrivateKey, _ string) {
			keys := agent.NewKeyring()
			must(f.T, keys.Add(agent.AddedKey{PrivateKey: key}))
			f.env["SSH_AUTH_SOCK"] = filepath.Join(f.env["HOME"], "a")
			listener, err := net.Listen("unix", f.env["SSH_AUTH_SOCK"])
			must(f.T, err)
			f.Cleanup(func() { _ = listener.Close() })
			go func() {
				for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
					_ = agent.ServeAgent(keys, client)
				}
			}()
		},
	} {
		t.Run(name, func(t *testing.T) {
			f := setUp(t)
			key, address := f.overSSH()
			arrange(f, key, address)
			for _, outcome := range []string{"created", "updated"} {
				f.generated = outcome + "\n"
				delivery := f.succeeds(outcome)
				f.isOnServer(delivery)
				equal(t, "merge request", delivery.MergeRequest, "")
				f.git("update-ref", "-d", "refs/heads/"+branch)
			}
			equal(t, "said so", strings.Contains(f.progress[len(f.progress)-1], "no merge request was opened"), true)
			equal(t, "requests", len(f.server.Requests("")), 0)
		})
	}
}

func TestSSHFailures(t *testing.T) {
	f := setUp(t)
	key, _ := f.overSSH()
	f.fails("found no SSH key", "ssh-add", "GITLAB_TOKEN")
	wrong, _ := newKey(t)
	f.saveKey("id_ed25519", wrong)
	f.fails("unable to authenticate", "ssh-add")
	f.saveKey("id_ed25519", key)
	f.project.RefusePushes("Commit must be signed")
	f.fails("Commit must be signed", "sign the commit")
	write(t, f.env["HOME"], ".ssh/known_hosts", "")
	f.fails("key is unknown", "connect once with ssh")
}
