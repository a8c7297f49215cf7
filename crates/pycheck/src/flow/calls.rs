//! Calls, and running the program's own functions and classes.

use ruff_python_ast::{Expr, ExprCall, Parameters};
use ruff_text_size::{Ranged, TextSize};

use super::Machine;
use super::data::{Data, Shape};
use super::values::{Code, Id, Key, Kind, Object};

#[derive(Clone)]
pub struct Call<'a> {
    pub arguments: Vec<Id>,
    pub keywords: Vec<(&'a str, Id)>,
    pub at: TextSize,
    /// The source of its arguments.
    pub text: &'a str,
}

impl Call<'_> {
    pub fn positional(arguments: Vec<Id>, at: TextSize) -> Self {
        Self { arguments, keywords: Vec::new(), at, text: "" }
    }

    pub fn keyword(&self, names: &[&str]) -> Option<Id> {
        self.keywords.iter().find(|(name, _)| names.contains(name)).map(|(_, value)| *value)
    }

    pub fn argument(&self, place: usize, names: &[&str]) -> Option<Id> {
        self.arguments.get(place).copied().or_else(|| self.keyword(names))
    }

    pub fn all(&self) -> Vec<Id> {
        self.arguments.iter().copied().chain(self.keywords.iter().map(|(_, value)| *value)).collect()
    }
}

impl<'a> Machine<'a> {
    pub(super) fn call_expression(&mut self, node: &'a ExprCall) -> Id {
        let (target, method) = match &*node.func {
            Expr::Attribute(method) => (self.evaluate(&method.value), Some(&method.attr)),
            // A script's unknown function, as opposed to its unknown data.
            Expr::Name(name) if self.look_up(&name.id).is_none() => (self.library("", &name.id), None),
            function => (self.evaluate(function), None),
        };
        let (at, text) = (method.map_or(node.start(), Ranged::start), self.source.text(&node.arguments));
        let mut call = Call { arguments: self.spread(&node.arguments.args), keywords: Vec::new(), at, text };
        for keyword in &node.arguments.keywords {
            let value = self.evaluate(&keyword.value);
            let named =
                |&(key, value): &(Key<'a>, Id)| if let Key::Text(name) = key { Some((name, value)) } else { None };
            match &keyword.arg {
                Some(name) => call.keywords.push((name, value)),
                None => call.keywords.extend(self[value].fields.iter().filter_map(named)),
            }
        }
        match method {
            Some(name) => self.call_method(target, name, &call),
            None => self.call(target, &call),
        }
    }

    pub(super) fn call(&mut self, callee: Id, call: &Call<'a>) -> Id {
        match self[callee].kind {
            Kind::Function { code, scope, receiver } => self.run(code, scope, receiver, call),
            Kind::Method(object, name) => self.deeper(|this| this.call_method(object, name, call)).unwrap_or(object),
            Kind::Class { .. } => self.instantiate(callee, call),
            Kind::Library(module, name) => self.call_library(module, name, call),
            _ => match self.member(callee, "__call__", call.at) {
                Some(method) if matches!(self[method].kind, Kind::Function { .. }) => self.call(method, call),
                _ => self.call_model(callee, call),
            },
        }
    }

    pub(super) fn call_method(&mut self, object: Id, name: &'a str, call: &Call<'a>) -> Id {
        if let Some(method) = self.member(object, name, call.at) {
            return self.call(method, call);
        }
        let kind = self[object].kind;
        match kind {
            Kind::Library(_, "datasets") => return self.call_library("datasets", name, call),
            Kind::Library(_, "mnist" | "cifar10" | "fashion_mnist") => return self.call_library("", name, call),
            Kind::Library(module, _) => return self.call_library(module, name, call),
            // scikit-learn's mixin supplies it.
            Kind::Instance(_) if name == "fit_transform" && self.member(object, "transform", call.at).is_some() => {
                self.call_method(object, "fit", call);
                let input = Call::positional(Vec::from_iter(call.argument(0, &["X"])), call.at);
                return self.call_method(object, "transform", &input);
            }
            _ => {}
        }
        let listed = self[object].is_container().then(|| self.container_method(object, name, call)).flatten();
        listed
            .or_else(|| self.model_method(object, name, call))
            .unwrap_or_else(|| self.table_method(object, name, call))
    }

    /// An attribute that the program itself has set or defined.
    pub(super) fn member(&mut self, object: Id, name: &str, at: TextSize) -> Option<Id> {
        let own = self[object].field(Key::Text(name)).filter(|_| !self[object].is_container());
        let class = match self[object].kind {
            Kind::Instance(class) if own.is_none() => class,
            Kind::Class { base: Some(base), .. } if own.is_none() => base,
            _ => return own,
        };
        let base = |&class: &Id| if let Kind::Class { base, .. } = self[class].kind { base } else { None };
        let member =
            std::iter::successors(Some(class), base).take(16).find_map(|class| self[class].field(Key::Text(name)))?;
        let Kind::Function { code: code @ Code::Function(function), scope, .. } = self[member].kind else {
            return Some(member);
        };
        let decorator = function.decorator_list.first().and_then(|decorator| decorator.expression.as_name_expr());
        // `super()` is the base class, with the object under this name.
        let receiver = Some(self[object].field(Key::Text("__self__")).unwrap_or(object));
        Some(match decorator.map(|name| name.id.as_str()) {
            Some("staticmethod") => member,
            Some("property") => self.run(code, scope, receiver, &Call::positional(Vec::new(), at)),
            _ => self.of_kind(Kind::Function { code, scope, receiver }),
        })
    }

    pub(super) fn super_object(&mut self) -> Option<Id> {
        let Kind::Class { base: Some(base), .. } = self[self.look_up("__class__")?].kind else { return None };
        let fields = vec![(Key::Text("__self__"), self.look_up("self")?)];
        Some(self.add(Object { kind: Kind::Instance(base), fields, ..Object::default() }))
    }

    fn instantiate(&mut self, class: Id, call: &Call<'a>) -> Id {
        let instance = self.add(Object { kind: Kind::Instance(class), class: self[class].class, ..Object::default() });
        match (self.member(instance, "__init__", call.at), self[class].kind) {
            (Some(constructor), _) => _ = self.deeper(|this| this.call(constructor, call)),
            // A dataclass or a named tuple.
            (None, Kind::Class { body, .. }) => {
                let declared = body.iter().filter_map(|member| member.as_ann_assign_stmt()?.target.as_name_expr());
                let given = declared.map(|name| name.id.as_str()).zip(call.arguments.iter().copied());
                for (name, value) in given.chain(call.keywords.iter().copied()) {
                    self.set_field(instance, Key::Text(name), value);
                }
            }
            _ => {}
        }
        instance
    }

    /// An object's data; for a data set of the program's own, what its `__getitem__` gives.
    pub(super) fn loaded(&mut self, object: Id) -> Data {
        let mut data = self.contents(object);
        if let Some(getter) = self.member(object, "__getitem__", TextSize::default()) {
            let index = self.of_data(Data::shaped(Shape::Integer));
            if let Some(item) =
                self.deeper(|this| this.call(getter, &Call::positional(vec![index], TextSize::default())))
            {
                data.absorb(&self.contents(item));
            }
        }
        data
    }

    fn run(&mut self, code: Code<'a>, scope: usize, receiver: Option<Id>, call: &Call<'a>) -> Id {
        let (parameters, start) = match code {
            Code::Function(function) => (Some(&*function.parameters), function.start()),
            Code::Lambda(parameters, body) => (parameters, body.start()),
        };
        if self.running.contains(&start) {
            let data = self.blend(&call.all());
            return self.of_data(data);
        }
        self.running.push(start);
        let scope = self.within(scope, |this| {
            parameters.into_iter().for_each(|parameters| this.receive(parameters, receiver, call));
            match code {
                Code::Function(function) => _ = this.block(&function.body),
                Code::Lambda(_, body) => this.scopes[this.scope].returned = Some(this.evaluate(body)),
            }
        });
        self.running.pop();
        self.scopes[scope].returned.unwrap_or_else(|| self.of_kind(Kind::None))
    }

    fn receive(&mut self, parameters: &'a Parameters, receiver: Option<Id>, call: &Call<'a>) {
        let mut given = receiver.into_iter().chain(call.arguments.iter().copied());
        let positional = parameters.posonlyargs.len() + parameters.args.len();
        for (place, parameter) in parameters.iter_non_variadic_params().enumerate() {
            let name = parameter.name().as_str();
            let value = match (place < positional).then(|| given.next()).flatten().or(call.keyword(&[name])) {
                Some(value) => value,
                None => parameter.default().map(|default| self.evaluate(default)).unwrap_or_else(|| self.unknown()),
            };
            self.note(value, call.at, || format!("they are passed on as `{name}`"));
            self.bind(name, value);
        }
        if let Some(rest) = &parameters.vararg {
            let value = self.sequence(given);
            self.bind(&rest.name, value);
        }
        if let Some(rest) = &parameters.kwarg {
            let value = self.of_kind(Kind::Dict);
            call.keywords.iter().for_each(|&(name, entry)| self.set_field(value, Key::Text(name), entry));
            self.bind(&rest.name, value);
        }
    }
}
