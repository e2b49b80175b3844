package git

import (
	"cmp"
	"errors"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	gitssh "github.com/go-git/go-git/v5/plumbing/transport/ssh"
	"github.com/kevinburke/ssh_config"
	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/agent"
	"golang.org/x/crypto/ssh/knownhosts"
)

const sshDialTimeout = 30 * time.Second

var (
	errNoSSHKey     = errors.New("found no SSH key without a passphrase, and none in an agent")
	errNoKnownHosts = errors.New("found no readable known_hosts file")
)

// useSSH sets the connection up as ssh would: ~/.ssh/config, the agent, key files and known hosts.
func (c *connection) useSSH(user string, getenv func(string) string) error {
	home := home(getenv)
	settings := sshSettings(filepath.Join(home, ".ssh", "config"), c.endpoint.Host)
	first := func(key string) string { return cmp.Or(settings(key)...) }
	configuredPort, _ := strconv.Atoi(first("Port")) // 0 when unset.
	c.endpoint.Host = cmp.Or(first("HostName"), c.endpoint.Host)
	// go-git reports 22 for git@host:path, which names no port.
	if c.endpoint.Port == 0 || c.endpoint.Port == gitssh.DefaultPort {
		c.endpoint.Port = cmp.Or(configuredPort, gitssh.DefaultPort)
	}

	hostFiles := filepath.SplitList(getenv("SSH_KNOWN_HOSTS"))
	if len(hostFiles) == 0 {
		hostFiles = []string{filepath.Join(home, ".ssh", "known_hosts"), "/etc/ssh/ssh_known_hosts"}
	}
	hosts, err := gitssh.NewKnownHostsDb(hostFiles...)
	if err != nil {
		return errNoKnownHosts
	}

	var signers []ssh.Signer
	if socket, err := net.Dial("unix", getenv("SSH_AUTH_SOCK")); err == nil {
		c.release = func() { _ = socket.Close() }
		signers, _ = agent.NewClient(socket).Signers() // Key files may still do.
	}
	for _, file := range slices.Concat(settings("IdentityFile"),
		[]string{"~/.ssh/id_ed25519", "~/.ssh/id_ecdsa", "~/.ssh/id_rsa"}) {
		if signer, err := ssh.ParsePrivateKey([]byte(readText(expandHome(file, home)))); err == nil {
			signers = append(signers, signer)
		}
	}
	if len(signers) == 0 {
		c.release()
		return errNoSSHKey
	}
	c.auth = sshAuth{&ssh.ClientConfig{
		User:            cmp.Or(user, first("User"), "git"),
		Auth:            []ssh.AuthMethod{ssh.PublicKeys(signers...)},
		HostKeyCallback: hosts.HostKeyCallback(),
		HostKeyAlgorithms: hosts.HostKeyAlgorithms(net.JoinHostPort(strings.Trim(c.endpoint.Host, "[]"),
			strconv.Itoa(c.endpoint.Port))),
		Timeout: sshDialTimeout,
	}}
	return nil
}

// sshSettings looks up a host's settings. A file that cannot be parsed has none.
// Of Match, the parser knows only host and all.
func sshSettings(file, host string) func(key string) []string {
	text, _ := os.ReadFile(file)
	config, err := ssh_config.DecodeBytes(text)
	return func(key string) []string {
		if err != nil {
			return nil
		}
		values, _ := config.GetAll(host, key)
		return values
	}
}

// sshAuth is a gitssh.AuthMethod with a ready configuration.
type sshAuth struct{ config *ssh.ClientConfig }

func (a sshAuth) Name() string                             { return "ssh-keys" }
func (a sshAuth) String() string                           { return a.Name() }
func (a sshAuth) ClientConfig() (*ssh.ClientConfig, error) { return a.config, nil }

func sshFix(err error) string {
	const orToken = ", or set GITLAB_TOKEN to use HTTPS"
	var hostKey *knownhosts.KeyError
	switch {
	case errors.As(err, &hostKey) || errors.Is(err, errNoKnownHosts):
		return "connect once with ssh to check and record the server's host key" + orToken
	case errors.Is(err, errNoSSHKey) || strings.Contains(err.Error(), "unable to authenticate"):
		return "load a key that GitLab knows with ssh-add" + orToken
	}
	return "check that git itself can reach the project and that you have the Developer role" + orToken
}
