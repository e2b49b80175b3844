package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	kustomizecli "sigs.k8s.io/kustomize/kustomize/v5/commands"

	"gitlab.com/agent2flux/agent2flux/internal/base/filetree"
	"gitlab.com/agent2flux/agent2flux/internal/flux/build"
	fluxrepo "gitlab.com/agent2flux/agent2flux/internal/flux/repo"
	"gitlab.com/agent2flux/agent2flux/internal/repository/gitlab/gitlabtest"
)

const testdata = "../../testdata"

// TestMain puts agent2flux and the kustomize CLI on PATH, each as a process of its own.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"agent2flux":      main,
		"flux-agent2flux": main,
		"kustomize": func() {
			if err := kustomizecli.NewDefaultCommand().Execute(); err != nil {
				os.Exit(1)
			}
		},
	})
}

func TestScripts(t *testing.T) {
	root, err := filepath.Abs(testdata)
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join(testdata, "scripts"),
		RequireExplicitExec: true,
		UpdateScripts:       os.Getenv("UPDATE") != "",
		Setup: func(env *testscript.Env) error {
			env.Vars = append(append(env.Vars, gitlabtest.GitEnv()...), "TESTDATA="+root)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"copytree": copyTree, "exits": exits, "deployed": deployed, "buildall": buildAll, "commit": commit,
			"replace": replace,
		},
	})
}

// copyTree FROM TO lays one folder over another.
func copyTree(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.CopyFS(ts.MkAbs(args[1]), os.DirFS(ts.MkAbs(args[0]))))
}

// replace FILE OLD NEW edits a file.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, args[1]) {
		ts.Fatalf("%s lacks %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, args[1], args[2])), 0o644))
}

// exits CODE PROGRAM ARGS... requires an exact exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// commit DIR commits all that is in a folder, making it a repository first if need be.
func commit(ts *testscript.TestScript, _ bool, args []string) {
	for _, git := range [][]string{{"init", "--quiet", "--initial-branch=main"}, {"add", "--all", "--force"}, {"commit", "--quiet", "--message=Change"}} {
		ts.Check(ts.Exec("git", append([]string{"-C", ts.MkAbs(args[0])}, git...)...))
	}
}

// deployed TREE ROOT prints each object that Flux would apply, after the name of its Kustomization.
func deployed(ts *testscript.TestScript, _ bool, args []string) {
	tree, err := filetree.Of(os.DirFS(ts.MkAbs(args[0])))
	ts.Check(err)
	var lines []string
	built := build.Walker{Tree: tree}.Build(fluxrepo.Planned(args[1]).Kustomization)
	ts.Check(built.Root.Err)
	for _, ks := range built.Apps {
		ts.Check(ks.Err)
		for _, id := range ks.DependsOn() {
			lines = append(lines, ks.Name()+" waits for "+id.Name)
		}
		for _, object := range ks.Objects {
			lines = append(lines, ks.Name()+": "+object.ID().String())
		}
	}
	slices.Sort(lines)
	for _, line := range lines {
		fmt.Fprintln(ts.Stdout(), line)
	}
}

// buildAll TREE runs the kustomize CLI, without flags, on every folder that has a kustomization.yaml.
func buildAll(ts *testscript.TestScript, _ bool, args []string) {
	built := 0
	ts.Check(filepath.WalkDir(ts.MkAbs(args[0]), func(name string, d fs.DirEntry, err error) error {
		if err != nil || d.Name() != "kustomization.yaml" {
			return err
		}
		built++
		return ts.Exec("kustomize", "build", filepath.Dir(name))
	}))
	if built == 0 {
		ts.Fatalf("%s has no kustomization.yaml", args[0])
	}
}
